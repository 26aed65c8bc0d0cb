/**
 * A set of things that come and go by the thousand. V8's own Set keeps what has left alive until the next full
 * collection, in the tables that it has outgrown, and with each of them a file's bytes.
 */
export class SlotSet<Member> {
  readonly #places: (Member | undefined)[] = [];
  readonly #free: number[] = [];

  get size(): number {
    return this.#places.length - this.#free.length;
  }

  /** Answers with the function that takes it out again. Call that once. */
  add(member: Member): () => void {
    const place = this.#free.pop() ?? this.#places.length;
    this.#places[place] = member;
    return () => {
      this.#places[place] = undefined;
      this.#free.push(place);
    };
  }

  members(): Member[] {
    return this.#places.filter((member) => member !== undefined);
  }
}
