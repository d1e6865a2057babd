// Keeps Python's data folder in IndexedDB. A commit writes, in one transaction, the blocks that have
// changed, so it is quick however many games there are, and a killed browser loses all of it or none.

const BLOCK = 32768; // bytes
const STORES = ["owner", "files", "blocks"];

/** Another tab has opened the data since this one did. */
export class TakenOver extends Error {}

const requested = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const committed = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("the write was cancelled"));
  });

function openDatabase() {
  const opening = indexedDB.open("dice-companion", 1);
  opening.onupgradeneeded = () => {
    for (const name of STORES) opening.result.createObjectStore(name);
  };
  return requested(opening);
}

function sameBlock(one, other) {
  if (one.length !== other?.length) return false;
  const wide = (bytes) => (bytes.length === BLOCK ? new Int32Array(bytes.buffer) : bytes);
  const [x, y] = [wide(one), wide(other)];
  for (let at = 0; at < x.length; at += 1) if (x[at] !== y[at]) return false;
  return true;
}

/**
 * The data belongs to the tab that opened it last. Each tab stores a token of its own as it reads the
 * files, and writes only in a transaction that finds that token still there.
 */
export class Store {
  #token = crypto.randomUUID();
  #database = null;
  #saved = new Map(); // by path: the blocks and the time of each file as it is stored
  #looked = 0; // when the folder was last found to be as it is stored

  constructor(folder) {
    this.folder = folder;
  }

  async read() {
    this.#database = await openDatabase();
    const transaction = this.#database.transaction(STORES, "readwrite");
    transaction.objectStore("owner").put(this.#token, "token");
    const all = (name) => requested(transaction.objectStore(name).getAll());
    const [files, blocks] = await Promise.all([all("files"), all("blocks"), committed(transaction)]);
    for (const { path, time } of files) this.#saved.set(path, { blocks: [], time });
    for (const { path, start, bytes } of blocks) this.#saved.get(path).blocks[start / BLOCK] = bytes;
  }

  /** Puts the files that were read into Python's file system. */
  mount(FS) {
    this.FS = FS;
    FS.mkdirTree(this.folder);
    for (const [path, { blocks, time }] of this.#saved) {
      FS.mkdirTree(`${this.folder}/${path}`.replace(/\/[^/]*$/, ""));
      const file = FS.open(`${this.folder}/${path}`, "w");
      for (const bytes of blocks) FS.write(file, bytes, 0, bytes.length);
      FS.close(file);
      FS.utime(`${this.folder}/${path}`, time, time);
    }
    this.#looked = Date.now();
  }

  /** Yields the path and the time of each file in the folder. */
  *#files(within = "") {
    for (const name of this.FS.readdir(`${this.folder}/${within}`)) {
      if (name.startsWith(".")) continue; // locks, and files that are half written
      const { mode, mtime } = this.FS.stat(`${this.folder}/${within}${name}`);
      if (this.FS.isDir(mode)) yield* this.#files(`${within}${name}/`);
      else yield [within + name, mtime.getTime()];
    }
  }

  /** Returns a file's blocks. Those that have not changed are the `old` ones, and not copies. */
  #blocks(path, old) {
    const [file, room, blocks] = [this.FS.open(`${this.folder}/${path}`, "r"), new Uint8Array(BLOCK), []];
    for (;;) {
      const [block, stored] = [room.subarray(0, this.FS.read(file, room, 0, BLOCK)), old[blocks.length]];
      if (!block.length) break;
      blocks.push(sameBlock(block, stored) ? stored : block.slice());
    }
    this.FS.close(file);
    return blocks;
  }

  /** Returns the folder's files as they are now, and the writes that would store them. */
  #changes() {
    const [now, writes] = [new Map(), []];
    for (const [path, time] of this.#files()) {
      const old = this.#saved.get(path);
      // A file that was written in the very millisecond of the last look may have changed since.
      if (old?.time === time && time !== this.#looked) {
        now.set(path, old);
        continue;
      }
      const [stored, before] = [old?.blocks ?? [], writes.length];
      const blocks = this.#blocks(path, stored);
      now.set(path, { blocks, time });
      for (let at = 0; at < Math.max(blocks.length, stored.length); at += 1) {
        const [start, bytes] = [at * BLOCK, blocks[at]];
        if (bytes !== stored[at]) writes.push(["blocks", [path, start], bytes && { path, start, bytes }]);
      }
      if (writes.length > before || old?.time !== time) writes.push(["files", path, { path, time }]);
    }
    for (const path of this.#saved.keys()) {
      if (!now.has(path)) {
        writes.push(["files", path], ["blocks", IDBKeyRange.bound([path, 0], [path, Infinity])]);
      }
    }
    return { now, writes };
  }

  /** Stores what has changed. Python must be between transactions, and the last commit must be over. */
  async commit() {
    const looked = Date.now();
    const { now, writes } = this.#changes();
    if (writes.length) {
      try {
        await this.#write(writes);
      } catch (error) {
        this.#database?.close(); // Safari drops the connection of a page that was in the background
        this.#database = null;
        if (error instanceof TakenOver) throw error;
        await this.#write(writes);
      }
    }
    [this.#saved, this.#looked] = [now, looked];
  }

  async #write(writes) {
    this.#database ??= await openDatabase();
    const transaction = this.#database.transaction(STORES, "readwrite", { durability: "strict" });
    const writing = async () => {
      const owner = await requested(transaction.objectStore("owner").get("token"));
      if (owner !== this.#token) throw new TakenOver();
      for (const [name, key, value] of writes) {
        if (value) transaction.objectStore(name).put(value, key);
        else transaction.objectStore(name).delete(key);
      }
    };
    const abandon = (error) => {
      if (!transaction.error) transaction.abort(); // or the writes before the error would be kept
      throw error;
    };
    await Promise.all([writing().catch(abandon), committed(transaction)]);
  }
}
