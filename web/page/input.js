// The keyboard, the mouse and touch.

import { canvas } from "./page.js";

/**
 * GameMaker's key codes are those of `KeyboardEvent.keyCode`, but for these: it tells left from right, and Firefox has
 * its own numbers for three signs.
 * @type {Record<string, number>}
 */
const BY_PLACE = { ShiftLeft: 160, ShiftRight: 161, ControlLeft: 162, ControlRight: 163, AltLeft: 164, AltRight: 165 };
/** @type {Record<number, number>} */
const FROM_FIREFOX = { 59: 186, 61: 187, 173: 189 };

/** The bit of each `MouseEvent.button` in `MouseEvent.buttons`. */
const BUTTON_BITS = [1, 4, 2, 8, 16];

/**
 * @param {import("./player.js").Player} player
 * @param {AbortSignal} signal Ends the listening.
 * @param {() => void} onGesture Is called when the browser allows what only the player may start, such as sound.
 */
export function listenForInput(player, signal, onGesture) {
    const options = { signal, passive: false };

    /** @param {KeyboardEvent} event */
    function onKey(event) {
        const down = event.type === "keydown";
        const code = BY_PLACE[event.code] ?? FROM_FIREFOX[event.keyCode] ?? event.keyCode;
        if (code > 0 && code < 256) player.key(code, down, event.repeat);
        const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
        const isCharacter = [...event.key].length === 1;
        if (down && isCharacter && !isShortcut) player.text(event.key);
        // Arrows and the space bar would scroll the page around the game. The browser keeps its shortcuts.
        if (!isShortcut && !["F5", "F11", "F12"].includes(event.key)) event.preventDefault();
        if (down) onGesture();
    }

    /** @param {PointerEvent} event */
    function onPointer(event) {
        if (!event.isPrimary) return;
        const scale = canvas.width / canvas.clientWidth;
        if (document.pointerLockElement) {
            player.nudge(event.movementX * scale, event.movementY * scale);
        } else {
            player.point(event.offsetX * scale, event.offsetY * scale);
            if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
        }
        // While one button is held, a change of another comes as a move.
        const button = event.type === "pointercancel" ? 0 : event.button;
        if (button >= 0) {
            player.button(button, (event.buttons & BUTTON_BITS[button]) !== 0);
            onGesture();
        }
    }

    /** @param {WheelEvent} event */
    function onWheel(event) {
        if (event.deltaY !== 0) player.wheel(event.deltaY < 0);
        event.preventDefault();
    }

    addEventListener("keydown", onKey, options);
    addEventListener("keyup", onKey, options);
    addEventListener("focus", () => player.focus(true), options);
    addEventListener("blur", () => player.focus(false), options);
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
        canvas.addEventListener(type, onPointer, options);
    }
    canvas.addEventListener("wheel", onWheel, options);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
}
