// The save folder, in IndexedDB. The game works on a copy in memory, and each frame's changes are stored all or none.
//
// A game's id names its database, `gimlet/ID`. In version 1 of that, the store `entries` has an Entry under each
// `[title, path]`, and `titles` has when each title last saved. A title with no saves starts with a copy of the latest.

/** @typedef {{ path: string, bytes?: Uint8Array }} Entry A file, or with no bytes a folder. */

const VERSION = 1;
const STORES = ["entries", "titles"];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

export class Saves {
    #id;
    #title;
    #onProblem;
    /** @type {IDBDatabase | undefined} */
    #database;
    /**
     * What is yet to be stored at each path. Null removes it.
     * @type {Map<string, Entry | null>}
     */
    #changes = new Map();
    #hasNewChanges = false;
    /** Why the database could not be read, until the player has been told. */
    #unavailable = "";

    /**
     * @param {string} id
     * @param {string} title
     * @param {(text: string) => void} onProblem
     */
    constructor(id, title, onProblem) {
        this.#id = id;
        this.#title = title;
        this.#onProblem = onProblem;
    }

    /**
     * Gives what earlier visits saved. If that cannot be read, the game plays, and nothing is stored over it.
     * @returns {Promise<Entry[]>}
     */
    async open() {
        try {
            const request = indexedDB.open(`gimlet/${this.#id}`, VERSION);
            request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
            const database = await resultOf(request);
            const transaction = database.transaction(STORES);
            /** @type {{ title: string, savedAt: number }[]} */
            const titles = await resultOf(transaction.objectStore("titles").getAll());
            titles.sort((a, b) => b.savedAt - a.savedAt);
            const { title = this.#title } = titles.find(({ title }) => title === this.#title) ?? titles[0] ?? {};
            // An array sorts after every string.
            const range = IDBKeyRange.bound([title], [title, []]);
            /** @type {Entry[]} */
            const entries = await resultOf(transaction.objectStore("entries").getAll(range));
            if (title !== this.#title) entries.forEach((entry) => this.put(entry));
            this.#database = database;
            return entries;
        } catch (error) {
            this.#unavailable = String(error);
            return [];
        }
    }

    /** @param {Entry} entry */
    put(entry) {
        this.#changes.set(entry.path, entry);
        this.#hasNewChanges = true;
    }

    /** @param {string} path */
    remove(path) {
        this.#changes.set(path, null);
        this.#hasNewChanges = true;
    }

    /** Stores the changes. Any that fail are tried again with the next, so that a later change never stands without them. */
    commit() {
        if (!this.#hasNewChanges) return;
        this.#hasNewChanges = false;
        const fail = (/** @type {unknown} */ why) => this.#onProblem(`This browser could not save the game. ${why}`);
        if (!this.#database) {
            if (this.#unavailable) fail(this.#unavailable);
            this.#unavailable = "";
            return;
        }
        try {
            const changes = [...this.#changes];
            const transaction = this.#database.transaction(STORES, "readwrite");
            const entries = transaction.objectStore("entries");
            for (const [path, entry] of changes) {
                if (entry) entries.put(entry, [this.#title, path]);
                else entries.delete([this.#title, path]);
            }
            transaction.objectStore("titles").put({ title: this.#title, savedAt: Date.now() }, this.#title);
            transaction.onabort = () => fail(transaction.error);
            transaction.oncomplete = () => {
                for (const [path, entry] of changes) {
                    if (this.#changes.get(path) === entry) this.#changes.delete(path);
                }
            };
            // The page may be closing.
            transaction.commit();
        } catch (error) {
            fail(error);
        }
    }
}
