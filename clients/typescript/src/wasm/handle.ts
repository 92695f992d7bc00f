import { RepriseError } from "../error.js";

/** A pointer into the core. Using it throws once it is freed, and while its rules are running. */
export class Handle {
  #inRules = false;

  constructor(private pointer: number, private readonly field: string,
    private readonly afterEnd = "is destroyed") {}

  readonly get = (): number => {
    if (this.pointer === 0) throw new RepriseError("in_use", this.field, this.afterEnd);
    if (this.#inRules) {
      throw new RepriseError("in_use", this.field, "is running rules, which use only their tick");
    }
    return this.pointer;
  };

  /** Returns the pointer for the caller to free, or 0 if it has already been released. */
  release(): number {
    const pointer = this.pointer && this.get();
    this.pointer = 0;
    return pointer;
  }

  whileRulesRun(work: () => void): void {
    this.#inRules = true;
    try {
      work();
    } finally {
      this.#inRules = false;
    }
  }
}
