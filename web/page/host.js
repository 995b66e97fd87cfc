import { canvas } from "./page.js";

/** @import { Host } from "./player.js" */

/**
 * What the page does for the game.
 * @implements {Host}
 */
export class PageHost {
    #saves;
    #gamepads;
    /** A page cannot read the clipboard at will, so this is what the game last copied or the player last pasted. */
    #clipboard = "";
    /** Whether a request for full screen is waiting for a click or a key press. */
    #awaitsFullscreen = false;
    #wantsMouse = false;

    /**
     * @param {import("./saves.js").Saves} saves
     * @param {import("./gamepads.js").Gamepads} gamepads
     */
    constructor(saves, gamepads) {
        this.#saves = saves;
        this.#gamepads = gamepads;
        addEventListener("paste", (event) => (this.#clipboard = event.clipboardData?.getData("text") ?? ""));
    }

    /** @type {Host["print"]} */
    print = (line) => console.log(line);
    /** @type {Host["warn"]} */
    warn = (report) => console.warn(report);
    /** @type {Host["alert"]} */
    alert = (text) => alert(text);
    /** @type {Host["confirm"]} */
    confirm = (text) => confirm(text);
    /** @type {Host["prompt"]} */
    prompt = (text, suggestion) => prompt(text, suggestion);
    /** @type {Host["setCaption"]} */
    setCaption = (caption) => void (document.title = caption);
    /** @type {Host["setCursor"]} */
    setCursor = (cssName) => void (canvas.style.cursor = cssName);
    /** @type {Host["vibrate"]} */
    vibrate = (slot, left, right) => this.#gamepads.vibrate(slot, left, right);
    /** @type {Host["save"]} */
    save = (path, bytes) => this.#saves.put({ path, bytes });
    /** @type {Host["remove"]} */
    remove = (path) => this.#saves.remove(path);
    readClipboard = () => this.#clipboard;

    /** @param {string} text */
    writeClipboard(text) {
        this.#clipboard = text;
        navigator.clipboard?.writeText(text).catch(() => {});
    }

    /** @param {boolean} wanted */
    setFullscreen(wanted) {
        this.#awaitsFullscreen = false;
        if (wanted) {
            document.documentElement.requestFullscreen?.().catch(() => (this.#awaitsFullscreen = true));
        } else if (document.fullscreenElement) {
            void document.exitFullscreen();
        }
    }

    /** @param {boolean} wanted */
    lockMouse(wanted) {
        this.#wantsMouse = wanted;
        if (wanted) {
            canvas.requestPointerLock?.()?.catch(() => {});
        } else {
            document.exitPointerLock?.();
        }
    }

    /** Asks again for what a browser grants only just after a click or a key press. */
    retryRequests() {
        if (this.#awaitsFullscreen) this.setFullscreen(true);
        if (this.#wantsMouse && !document.pointerLockElement) this.lockMouse(true);
    }

    /** Gives the screen and the mouse back, once the game has ended. */
    release() {
        this.setFullscreen(false);
        this.lockMouse(false);
    }
}
