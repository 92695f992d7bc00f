// Written by scripts/generate from the schemas. Do not edit.
import type * as Input from "./input.js";
import type * as Output from "./output.js";

export interface Requests {
  hello: Input.Hello;
  create_world: Input.CreateWorld;
  destroy_world: Input.DestroyWorld;
  list_worlds: Input.ListWorlds;
  step: Input.Step;
  read_state: Input.ReadState;
  save_snapshot: Input.SaveSnapshot;
  load_snapshot: Input.LoadSnapshot;
  start_recording: Input.StartRecording;
  stop_recording: Input.StopRecording;
  fork_world: Input.ForkWorld;
  set_clock: Input.SetClock;
  cancel: Input.Cancel;
  subscribe: Input.Subscribe;
  unsubscribe: Input.Unsubscribe;
  invite: Input.Invite;
  revoke: Input.Revoke;
  set_history: Input.SetHistory;
  rewind: Input.Rewind;
  confirm: Input.Confirm;
  save_state: Input.SaveState;
  load_state: Input.LoadState;
  drop_state: Input.DropState;
  start_match: Input.StartMatch;
  end_match: Input.EndMatch;
  join_match: Input.JoinMatch;
  exchange: Input.Exchange;
  report_state: Input.ReportState;
  enter_match: Input.EnterMatch;
  leave_match: Input.LeaveMatch;
  send_input: Input.SendInput;
  schedule: Input.Schedule;
  release_world: Input.ReleaseWorld;
  move_to_revision: Input.MoveToRevision;
}

export interface Answers {
  hello: Output.Welcome;
  create_world: Output.WorldInfo;
  destroy_world: Output.WorldInfo;
  list_worlds: Output.WorldList;
  step: Output.StepResult;
  read_state: Output.WorldState;
  save_snapshot: Output.SavedSnapshot;
  load_snapshot: Output.WorldInfo;
  start_recording: Output.WorldInfo;
  stop_recording: Output.WorldInfo;
  fork_world: Output.WorldInfo;
  set_clock: Output.WorldInfo;
  cancel: Output.Done;
  subscribe: Output.WorldInfo;
  unsubscribe: Output.Done;
  invite: Output.Pass;
  revoke: Output.Done;
  set_history: Output.WorldInfo;
  rewind: Output.WorldInfo;
  confirm: Output.WorldInfo;
  save_state: Output.WorldInfo;
  load_state: Output.WorldInfo;
  drop_state: Output.WorldInfo;
  start_match: Output.WorldInfo;
  end_match: Output.WorldInfo;
  join_match: Output.MatchWelcome;
  exchange: Output.Done;
  report_state: Output.Done;
  enter_match: Output.Done;
  leave_match: Output.Done;
  send_input: Output.InputReceipt;
  schedule: Output.Done;
  release_world: Output.WorldInfo;
  move_to_revision: Output.WorldInfo;
}

export const answerKeys = {
  hello: "welcome",
  create_world: "world_info",
  destroy_world: "world_info",
  list_worlds: "world_list",
  step: "step_result",
  read_state: "world_state",
  save_snapshot: "saved_snapshot",
  load_snapshot: "world_info",
  start_recording: "world_info",
  stop_recording: "world_info",
  fork_world: "world_info",
  set_clock: "world_info",
  cancel: "done",
  subscribe: "world_info",
  unsubscribe: "done",
  invite: "pass",
  revoke: "done",
  set_history: "world_info",
  rewind: "world_info",
  confirm: "world_info",
  save_state: "world_info",
  load_state: "world_info",
  drop_state: "world_info",
  start_match: "world_info",
  end_match: "world_info",
  join_match: "match_welcome",
  exchange: "done",
  report_state: "done",
  enter_match: "done",
  leave_match: "done",
  send_input: "input_receipt",
  schedule: "done",
  release_world: "world_info",
  move_to_revision: "world_info",
} as const;
