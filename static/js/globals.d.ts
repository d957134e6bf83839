// Types of the globals that the shared scripts define or use. Only tsc reads this file.

interface HanabiAnswer extends Pick<Response, "ok" | "status" | "headers" | "url" | "redirected"> {
  text: string;
}

/** Rejects when the network fails, or when the whole answer has not come within `timeoutMs`. */
type HanabiFetch = (
  address: string | URL,
  options?: RequestInit & { timeoutMs?: number },
) => Promise<HanabiAnswer>;

declare var hanabiFetch: HanabiFetch;

declare const Idiomorph: {
  morph(
    old: Element,
    fresh: Node | string,
    options?: {
      morphStyle?: "innerHTML" | "outerHTML";
      callbacks?: {
        beforeNodeMorphed?(old: Node, fresh: Node): boolean;
        beforeNodeRemoved?(old: Node): boolean;
        beforeAttributeUpdated?(name: string, element: Element): boolean;
      };
    },
  ): void;
};

/** "shutOut" is a 403 or a sign-in page; "gone" is a 404 or 410. */
type LiveState = "up" | "down" | "shutOut" | "gone";

interface DocumentEventMap {
  "live:polled": CustomEvent<{ url?: string }>;
  "live:state": CustomEvent<LiveState>;
}
