import {
  type CallToolResult,
  isJSONRPCNotification,
  type RequestId,
  type Transport,
} from '@modelcontextprotocol/server';

interface Delivery {
  reader: string;
  result: CallToolResult;
  acknowledge(): Promise<void>;
}

/** Moves an inbox's cursor only once its page is on the wire, so that a cancelled or broken call loses no mail. */
export class Deliveries {
  readonly #report: (error: unknown) => void;
  readonly #unsent = new Map<RequestId, Delivery>();
  readonly #lastSent = new Map<string, [RequestId, CallToolResult]>();
  readonly #dropped = new Map<string, CallToolResult>();
  #acknowledging: Promise<unknown> = Promise.resolve();

  constructor(report: (error: unknown) => void) {
    this.#report = report;
  }

  /** Call this once the server is connected to `transport`. */
  watch(transport: Transport): void {
    const send = transport.send.bind(transport);
    const { onmessage } = transport;
    transport.send = (message, options) => {
      const sending = send(message, options);
      if ('result' in message) this.#sent(message.id, sending);
      return sending;
    };
    transport.onmessage = (message, extra) => {
      if (!('id' in message) && isJSONRPCNotification(message) && message.method === 'notifications/cancelled')
        this.#cancelled(message.params?.requestId as RequestId);
      onmessage?.(message, extra);
    };
  }

  expect(id: RequestId, delivery: Delivery): void {
    this.#unsent.set(id, delivery);
  }

  /** Waits for the cursor to catch up. Gives the page that the client dropped, if its cancellation crossed it. */
  async beforeReading(reader: string): Promise<CallToolResult | undefined> {
    await this.settled();
    const page = this.#dropped.get(reader);
    this.#dropped.delete(reader);
    return page;
  }

  settled(): Promise<unknown> {
    return this.#acknowledging;
  }

  #sent(id: RequestId, sending: Promise<void>): void {
    const delivery = this.#unsent.get(id);
    if (!delivery) return;
    this.#unsent.delete(id);
    this.#lastSent.set(delivery.reader, [id, delivery.result]);
    this.#acknowledging = this.#acknowledging
      .then(() => sending)
      .then(delivery.acknowledge)
      .catch(this.#report);
  }

  #cancelled(id: RequestId): void {
    this.#unsent.delete(id);
    for (const [reader, [sent, page]] of this.#lastSent) if (sent === id) this.#dropped.set(reader, page);
  }
}
