// Types of the globals that the scripts of referees' and tables' phones share. Only tsc reads this file.

/** A form's values, by field name. */
type Fields = Record<string, string>;

interface OutboxEntry {
  fields: Fields;
  /** What the "Not sent" list calls it. */
  summary: string;
  /** Its rank in the queue. */
  place: number;
  /** Why the site refused it. Such an entry is kept until someone discards it. */
  refusal?: string;
  /** It may be discarded while it waits. */
  optional?: boolean;
}

declare var hanabiPage: {
  find<Found extends Element = HTMLElement>(selector: string, within?: ParentNode): Found;
  findAll<Found extends Element = HTMLElement>(selector: string, within?: ParentNode): Found[];
  field(form: HTMLFormElement, name: string): HTMLInputElement;
  fieldsOf(form: HTMLFormElement): Fields;
  settle(): void;
};

declare var hanabiOutbox: {
  /** Returns the entry's key. */
  add(fields: Fields, summary: string, options?: { optional?: boolean }): string;
  entries(): OutboxEntry[];
  /** The entries of one game that are still on their way, oldest first. */
  unsentAt(game: string): Fields[];
  discard(key: string): void;
  store: {
    // biome-ignore lint/suspicious/noExplicitAny: parsed JSON, which each reader types.
    get(name: string): any;
    set(name: string, value: unknown): void;
    remove(name: string): void;
  };
};

declare var hanabiKeypad: {
  fill(form: HTMLFormElement, values: Fields): void;
  edited(form: HTMLFormElement, field: HTMLInputElement): void;
  readBack(form: HTMLFormElement, values: Fields, into: HTMLElement): void;
  scoreLine(form: HTMLFormElement, values: Fields): string;
};

declare var hanabiRoom: {
  view: HTMLElement;
  /** The open table's head, whose data attributes describe its game. */
  head(): HTMLElement | null;
  /** A copy of the head that the list now holds for that game. */
  headOf(game: string): HTMLElement | null;
  title(): string;
  backToList(): void;
};

interface DocumentEventMap {
  "outbox:acknowledged": CustomEvent<OutboxEntry & { counts: boolean }>;
}
