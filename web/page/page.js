// The elements of the page: the canvas, and what covers it while the game loads and once it has ended.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
function find(selector, type) {
    const element = document.querySelector(selector);
    if (!(element instanceof type)) throw new Error(`The page has no ${selector}.`);
    return element;
}

export const canvas = find("canvas", HTMLCanvasElement);
/** The bytes of the player and the game. A server that compresses them does not say. */
export const downloadSize = Number(find("[data-bytes]", HTMLElement).dataset.bytes);

const cover = find("#cover", HTMLElement);
const progress = find("progress", HTMLProgressElement);
const message = find("pre", HTMLPreElement);
const again = find("button", HTMLButtonElement);
const notice = find("#notice", HTMLElement);

again.addEventListener("click", () => location.reload());
notice.addEventListener("click", () => (notice.hidden = true));

export function openContext() {
    const context = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!context) throw new Error("This game needs WebGL 2, which this browser lacks or has turned off.");
    // Surfaces with floating-point formats need these.
    ["EXT_color_buffer_float", "EXT_float_blend", "OES_texture_float_linear"].forEach((name) => context.getExtension(name));
    return context;
}

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
    progress.value = share;
}

export function showGame() {
    cover.hidden = true;
    canvas.focus({ preventScroll: true });
}

export function showEnd(text = "The game has ended.") {
    message.textContent = text;
    progress.hidden = true;
    cover.hidden = again.hidden = false;
}

/** @param {unknown} error */
export function showError(error) {
    console.error(error);
    const text = error instanceof Error ? error.message : String(error);
    const isOverflow = /^(Maximum call stack|too much recursion)/.test(text);
    showEnd(isOverflow ? "error: the game's functions called each other too deeply for this browser" : text);
}

/**
 * Tells the player of a problem that does not stop the game, until they click on it.
 * @param {string} text
 */
export function showNotice(text) {
    console.warn(text);
    notice.textContent = text;
    notice.hidden = false;
}
