/** How many seconds of sound are kept queued. More would lag behind the picture, and less would crackle at a slow frame. */
const LEAD = 0.08;
/** The samples of each channel in one buffer. */
const BLOCK = 1024;

/** Plays the game's mixer through Web Audio. It queues buffers, since a worklet would not load from a plain HTTP host. */
export class Speakers {
    #player;
    /** @type {AudioContext | undefined} */
    #context;
    /** Where the queued sound ends, in samples on the context's clock. Whole numbers leave no gap between buffers. */
    #queuedUntil = 0;
    #samples = new Float32Array(2 * BLOCK);

    /** @param {import("./player.js").Player} player */
    constructor(player) {
        this.#player = player;
    }

    /** Call it at each click or key press: a browser allows sound only after one. */
    allow() {
        this.#context ??= new AudioContext();
        if (this.#context.state !== "running") void this.#context.resume();
    }

    /** Call it at each refresh. */
    feed() {
        const context = this.#context;
        if (context?.state !== "running") return;
        const { sampleRate } = context;
        const now = Math.ceil(context.currentTime * sampleRate);
        if (this.#queuedUntil < now) this.#queuedUntil = now + BLOCK;
        for (; this.#queuedUntil < now + LEAD * sampleRate; this.#queuedUntil += BLOCK) {
            this.#player.mix(this.#samples, sampleRate);
            const buffer = context.createBuffer(2, BLOCK, sampleRate);
            for (const channel of [0, 1]) {
                const side = buffer.getChannelData(channel);
                for (let index = 0; index < BLOCK; index++) side[index] = this.#samples[2 * index + channel];
            }
            const source = new AudioBufferSourceNode(context, { buffer });
            source.connect(context.destination);
            source.start(this.#queuedUntil / sampleRate);
        }
    }

    close() {
        void this.#context?.close();
    }
}
