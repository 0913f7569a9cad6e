/** A running Downshift process. */
export interface Connection {
  write(line: string): void;
  endInput(): void;
  stop(): void;
}

/** Starts a process in the host's own way. `onEnd` may be called more than once. */
export type Connect = (events: { onLine(line: string): void; onEnd(): void }) => Connection;

const FAILURES_BEFORE_REST = 3;
const REST_MS = 60_000;

/**
 * A plugin's line to the resident process, which answers in order. It never rejects: a process that
 * is missing, dead, late or garbled gives undefined, and the next request starts another.
 */
export class ResidentClient {
  readonly #connect: Connect;
  readonly #deadlineMs: number;
  readonly #waiting: ((answer: unknown) => void)[] = [];
  #connection?: Connection;
  #last: Promise<unknown> = Promise.resolve();
  #failures = 0;
  #failedAt = 0;
  /** The requests that got no answer, which the next process is told of so that it logs them. */
  #unanswered = 0;

  constructor(connect: Connect, { deadlineMs }: { deadlineMs: number }) {
    this.#connect = connect;
    this.#deadlineMs = deadlineMs;
  }

  /** Starts the process, so that the first request need not wait for it. */
  start(): void {
    // A process that keeps hanging would otherwise add the deadline to every request.
    const isResting = this.#failures >= FAILURES_BEFORE_REST &&
      Date.now() - this.#failedAt < REST_MS;
    if (this.#connection || isResting) return;
    try {
      const connection: Connection = this.#connect({
        onLine: (line) => this.#connection === connection && this.#receive(line),
        onEnd: () => this.#connection === connection && this.#fail(),
      });
      this.#connection = connection;
    } catch {
      this.#fail();
    }
  }

  #receive(line: string): void {
    try {
      const answer = JSON.parse(line);
      this.#failures = 0;
      this.#waiting.shift()?.(answer);
    } catch {
      this.#fail();
    }
  }

  /** Once one answer is lost the rest are out of step, so the process goes too. */
  #fail(): void {
    const connection = this.#connection;
    this.#connection = undefined;
    this.#failures++;
    this.#failedAt = Date.now();
    for (const settle of this.#waiting.splice(0)) settle(undefined);
    connection?.stop();
  }

  /** Sends a request, and gives its answer if one comes in time. */
  ask<Answer>(request: object): Promise<Answer | undefined> {
    this.start();
    const connection = this.#connection;
    if (!connection) {
      this.#unanswered++;
      return Promise.resolve(undefined);
    }
    const unanswered = this.#unanswered;
    this.#unanswered = 0;
    const answer = new Promise<Answer | undefined>((resolve) => {
      const timer = setTimeout(() => this.#fail(), this.#deadlineMs);
      this.#waiting.push((answer) => {
        clearTimeout(timer);
        if (answer === undefined) this.#unanswered += unanswered + 1;
        resolve(answer as Answer | undefined);
      });
      try {
        connection.write(
          `${JSON.stringify({ ...request, unanswered: unanswered || undefined })}\n`,
        );
      } catch {
        this.#fail();
      }
    });
    return this.#last = answer;
  }

  /** Ends the process's input, and waits for the answers that are still due. */
  async close(): Promise<void> {
    this.#connection?.endInput();
    await this.#last;
    this.#connection = undefined;
  }
}
