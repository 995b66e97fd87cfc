/** The `gp_` constants, in the order of the buttons and then the axes of the Gamepad API's standard layout. */
const BUTTONS = [
    "face1", "face2", "face3", "face4", "shoulderl", "shoulderr", "shoulderlb", "shoulderrb",
    "select", "start", "stickl", "stickr", "padu", "padd", "padl", "padr", "home",
];
const AXES = ["axislh", "axislv", "axisrh", "axisrv"];

/** The longest that a browser lets a gamepad rumble, in milliseconds. */
const LONGEST_RUMBLE = 5000;

/** A page may be refused gamepads, in an iframe or without HTTPS. */
function connected() {
    try {
        return navigator.getGamepads();
    } catch {
        return [];
    }
}

export class Gamepads {
    /**
     * The controls of each slot that has a gamepad, as the game last heard of them.
     * @type {Map<number, Map<string, number>>}
     */
    #known = new Map();

    /**
     * Tells the game what has changed.
     * @param {import("./player.js").Player} player
     */
    poll(player) {
        const pads = connected();
        for (const slot of this.#known.keys()) {
            if (!pads[slot] && this.#known.delete(slot)) player.plugGamepad(slot);
        }
        for (const [slot, pad] of pads.entries()) {
            if (!pad) continue;
            if (!this.#known.has(slot)) player.plugGamepad(slot, pad.id);
            const controls = this.#known.get(slot) ?? new Map();
            this.#known.set(slot, controls);
            const report = (/** @type {string} */ name, value = 0) => {
                if (value !== (controls.get(name) ?? 0)) player.moveGamepad(slot, `gp_${name}`, value);
                controls.set(name, value);
            };
            BUTTONS.forEach((name, index) => report(name, pad.buttons[index]?.value));
            AXES.forEach((name, index) => report(name, pad.axes[index]));
        }
    }

    /**
     * A gamepad without motors refuses, and that is no fault.
     * @param {number} slot
     * @param {number} strongMagnitude
     * @param {number} weakMagnitude
     */
    vibrate(slot, strongMagnitude, weakMagnitude) {
        const effect = { duration: LONGEST_RUMBLE, strongMagnitude, weakMagnitude };
        connected()[slot]?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
    }
}
