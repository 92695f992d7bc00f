// Written by scripts/generate from the schemas. Do not edit.

export interface ViewFrame {
  /** An Update since the frame before. The first of a window is complete. */
  update: Uint8Array;
  layout: bigint;
  /** For each contact point, its position and its normal. */
  contacts: number[];
  /** The first of those accepted at this tick, as JSON that may be cut short. */
  commands: string[];
  command_count: number;
  /** This is not the match that was recorded. */
  resimulated: boolean;
  /** A StepResult with the results of `read_game` and `read_memory`, if the world has a game. */
  game: Uint8Array;
}

/** What the bodies look like, which changes far less often than where they are. */
export interface ViewLayout {
  key: bigint;
  /** A Snapshot with only the names, shapes, joints and geometry ids. */
  snapshot: Uint8Array;
  /** A StepResult with one result of `read_figure` for each figure. */
  figures: Uint8Array;
}

export interface ViewWindow {
  /** Of consecutive ticks. */
  frames: ViewFrame[];
  /** All that the frames use, but for the one that the page said it has. */
  layouts: ViewLayout[];
}

/** Every table, by its name. */
export interface Tables {
  ViewFrame: ViewFrame;
  ViewLayout: ViewLayout;
  ViewWindow: ViewWindow;
}
