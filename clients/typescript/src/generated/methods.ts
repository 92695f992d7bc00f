// Written by scripts/generate from the schemas. Do not edit.
import type * as Input from "./input.js";
import type * as Output from "./output.js";
import type { Answers, Requests } from "./requests.js";

/** The methods of RemoteWorld that only pass their argument on. */
export abstract class RequestMethods {
  abstract call<Operation extends keyof Requests>(operation: Operation,
    request: Requests[Operation]): Promise<Answers[Operation]>;

  /** Takes a snapshot of a world, and returns it or stores it on the server. */
  saveSnapshot(request: Input.SaveSnapshot): Promise<Output.SavedSnapshot> {
    return this.call("save_snapshot", request);
  }

  /** Starts to record a world from its present state. No recording is ever overwritten. */
  startRecording(name: string): Promise<Output.WorldInfo> {
    return this.call("start_recording", { name });
  }

  /** Finishes a world's recording. */
  stopRecording(): Promise<Output.WorldInfo> {
    return this.call("stop_recording", {});
  }

  /** Sets the mode of a world's clock, its speed, or both. A field that is left out stays as it is. */
  setClock(request: Input.SetClock): Promise<Output.WorldInfo> {
    return this.call("set_clock", request);
  }

  /** Ends the connection's subscription to a world. No Update follows the answer. */
  async unsubscribe(): Promise<void> {
    await this.call("unsubscribe", {});
  }

  /** Makes a world keep its recent ticks, for Rewind and `at_tick`. */
  setHistory(request: Input.SetHistory): Promise<Output.WorldInfo> {
    return this.call("set_history", request);
  }

  /** Keeps a world's present state in the server's memory under a name. */
  saveState(name: string): Promise<Output.WorldInfo> {
    return this.call("save_state", { name });
  }

  /** Returns a world to a saved state, with the same effects as LoadSnapshot. */
  loadState(name: string): Promise<Output.WorldInfo> {
    return this.call("load_state", { name });
  }

  /** Discards a saved state. */
  dropState(name: string): Promise<Output.WorldInfo> {
    return this.call("drop_state", { name });
  }

  /** Starts a match, which steps the world by a timeline of players' inputs, and predicts, rolls back and confirms ticks. The clock or Step still advances it. */
  startMatch(request: Input.StartMatch = {}): Promise<Output.WorldInfo> {
    return this.call("start_match", request);
  }

  /** Ends a world's match. It substitutes the missing inputs and confirms the present. The world of a match that CreateMatch made is then freed. */
  endMatch(): Promise<Output.WorldInfo> {
    return this.call("end_match", {});
  }

  /** Adds a player to the match, without making the connection a peer. */
  async enterMatch(request: Input.EnterMatch = {}): Promise<void> {
    await this.call("enter_match", request);
  }

  /** Takes a player out of the match, and ends this connection's peer if it is that player's. A player who only disconnects stays in the match. */
  async leaveMatch(request: Input.LeaveMatch = {}): Promise<void> {
    await this.call("leave_match", request);
  }

  /** Sends a player's input for one tick, from a client that is not a peer. */
  sendInput(request: Input.SendInput): Promise<Output.InputReceipt> {
    return this.call("send_input", request);
  }

  /** Schedules a batch for any tick of a match that is not yet confirmed. A tick's batches apply in order of sender and then sequence. A batch that repeats the same tick, sender and sequence is ignored. */
  async schedule(request: Input.Schedule): Promise<void> {
    await this.call("schedule", request);
  }

  /** Lets a held world go on. Only the owner of every world may send this request. */
  releaseWorld(request: Input.ReleaseWorld = {}): Promise<Output.WorldInfo> {
    return this.call("release_world", request);
  }

  /** Moves a world to a later simulation revision, and keeps its state and its script. A running recording is finished, and a new one that is linked to it starts. The history starts again. The request does nothing if the world has that revision, and is refused for an earlier one, during a match, and while any tick is not confirmed. */
  moveToRevision(request: Input.MoveToRevision): Promise<Output.WorldInfo> {
    return this.call("move_to_revision", request);
  }

  /** Reads the rules' memory at the confirmed tick, by the names that the rules have declared. */
  readRulesMemory(request: Input.ReadRulesMemory = {}): Promise<Output.RulesMemory> {
    return this.call("read_rules_memory", request);
  }

  /** Adds a marker to a world's running recording. */
  async addMarker(request: Input.AddMarker): Promise<void> {
    await this.call("add_marker", request);
  }

  /** Sets items of a world's metadata, which its recording and its match's result carry. An item with an empty value is removed. */
  async setMetadata(request: Input.SetMetadata): Promise<void> {
    await this.call("set_metadata", request);
  }

  /** Hands a world's running match to another server, with its passes and its recordings, and answers once that server runs it. Clients follow by themselves. Only the owner of every world may send this request. */
  moveMatch(request: Input.MoveMatch): Promise<Output.MatchMoved> {
    return this.call("move_match", request);
  }
}

/** The methods of Client that only pass their argument on to the server as a whole. */
export abstract class ServerMethods {
  abstract call<Operation extends keyof Requests>(world: string, operation: Operation,
    request: Requests[Operation]): Promise<Answers[Operation]>;

  /** Makes a world from a stored level, starts a match in it, and returns the passes of its players. When that match ends, the server closes its recording, frees its world and keeps its result. */
  createMatch(request: Input.CreateMatch): Promise<Output.NewMatch> {
    return this.call("", "create_match", request);
  }

  /** Returns the result of a match that has ended. It fails with the code InUse while the match runs, and says where a match has gone if it was moved to another server. */
  readResult(world: string): Promise<Output.MatchResult> {
    return this.call("", "read_result", { world });
  }

  /** Lists the stored results in order of their worlds' names. */
  listResults(request: Input.ListResults = {}): Promise<Output.ResultList> {
    return this.call("", "list_results", request);
  }

  /** Deletes a stored result, which ends the webhook's attempts to deliver it. Its recordings stay, and keep their names. */
  async deleteResult(world: string): Promise<void> {
    await this.call("", "delete_result", { world });
  }

  /** Lists the recordings of the data folder in order of their names. */
  listRecordings(request: Input.ListRecordings = {}): Promise<Output.RecordingList> {
    return this.call("", "list_recordings", request);
  }

  /** Reads a part of a recording's file. */
  readRecording(request: Input.ReadRecording): Promise<Output.RecordingPart> {
    return this.call("", "read_recording", request);
  }

  /** Deletes a recording. One that belongs to the run of a world that is still being recorded is refused. */
  async deleteRecording(name: string): Promise<void> {
    await this.call("", "delete_recording", { name });
  }

  /** Lists the rules that new matches can use. */
  listRules(): Promise<Output.RulesList> {
    return this.call("", "list_rules", {});
  }

  /** Has the server look again at the files and folders that its operator gave with `--rules`, as SIGHUP does. Running matches keep the rules that they have. */
  reloadRules(): Promise<Output.RulesList> {
    return this.call("", "reload_rules", {});
  }

  /** Describes the server's room for matches. */
  readServer(): Promise<Output.ServerInfo> {
    return this.call("", "read_server", {});
  }

  /** Makes the server refuse new matches, and may hand its running ones to another server. The request returns at once, and ReadServer tells how many matches are left. */
  drain(request: Input.Drain = {}): Promise<Output.ServerInfo> {
    return this.call("", "drain", request);
  }
}
