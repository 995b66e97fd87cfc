/** A late game catches up by at most this many milliseconds, and gives up the rest. */
const MAX_LAG = 50;
/** A display that is this close to the game's speed, as 59.94 Hz is to 60, shows one frame at each refresh. */
const TOLERANCE = 0.02;

/** Keeps frames to the game's speed, whatever the display's refresh rate. Times are in milliseconds. */
export class Pacer {
    /** @type {number | undefined} */
    #lastRefresh;
    /** In frames. It starts halfway between two, so that an uneven refresh does not tip it over. */
    #owed = 0.5;

    /**
     * How many frames to run at this refresh.
     * @param {number} now
     * @param {number} frameLength
     */
    framesDue(now, frameLength) {
        const elapsed = this.#lastRefresh === undefined ? frameLength : now - this.#lastRefresh;
        const frames = Math.min(elapsed, Math.max(MAX_LAG, frameLength)) / frameLength;
        this.#lastRefresh = now;
        this.#owed += Math.abs(frames - 1) < TOLERANCE ? 1 : frames;
        const due = Math.floor(this.#owed);
        this.#owed -= due;
        return due;
    }

    /**
     * Whether this refresh's frames have taken so long that the rest should be dropped.
     * @param {number} now
     */
    isOutOfTime(now) {
        return now - (this.#lastRefresh ?? now) > MAX_LAG;
    }
}
