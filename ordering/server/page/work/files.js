// Keeps the contents of chosen files in IndexedDB. The rest of the work knows a file as { id, name, size }.

import { Problem } from "../common/api.js";
import { isNumber, isText, objectOf } from "./shapes.js";
import { noteKept } from "./storage.js";

const MOST_BYTES = 70e6; // as base64, this still fits in one request
const unstored = new Map();
let opening = null;

export const isFile = objectOf({ id: isText, name: isText, size: isNumber });

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

async function inStore(mode, action) {
  opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("ordering-workbench", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const transaction = (await opening).transaction("files", mode);
  const request = action(transaction.objectStore("files"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export function checkSize(files) {
  if (files.reduce((sum, { size }) => sum + size, 0) <= MOST_BYTES) return;
  const what = files.length === 1 ? `${files[0].name} is` : "Together, these files are";
  throw new Problem(`${what} larger than ${MOST_BYTES / 1e6} MB, which is the most that this page takes.`, []);
}

// The bytes are copied, since the file on disk may change or go.
export async function keepFile(file) {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Problem(`${file.name} could not be opened. If it is a folder, choose the files in it.`, []);
  });
  const id = newId();
  await inStore("readwrite", (store) => store.put(bytes, id)).catch(() => {
    unstored.set(id, bytes);
    noteKept(id, false);
  });
  return { id, name: file.name, size: bytes.byteLength };
}

// Null if the browser has lost it.
export async function base64Of({ id }) {
  const bytes = unstored.get(id) ?? (await inStore("readonly", (store) => store.get(id)).catch(() => null));
  if (!bytes) return null;
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([bytes]));
  });
}

export async function asUpload(file) {
  const base64 = await base64Of(file);
  if (base64 === null) throw new Problem(`This browser no longer has ${file.name}. Choose it again.`, []);
  return { name: file.name, base64 };
}

export async function forgetFile({ id }) {
  unstored.delete(id);
  noteKept(id, true);
  await inStore("readwrite", (store) => store.delete(id)).catch(() => {});
}

export async function forgetAllFiles() {
  for (const id of unstored.keys()) noteKept(id, true);
  unstored.clear();
  await inStore("readwrite", (store) => store.clear()).catch(() => {});
}
