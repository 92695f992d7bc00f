import { RepriseError } from "../error.js";

/** A pointer into the core, which no use may reach after it is freed or while its rules run. */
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

  /** Gives the pointer to free, or 0 the second time. */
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
