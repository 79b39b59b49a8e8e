// A judge's answers so far. One object is the page's state, what the browser keeps and what the judge saves.

const STUDY = JSON.parse(document.getElementById("study").textContent);
const GRADES = [...document.getElementsByName("grade")].map((input) => input.value);
// Every page opened from a file may share one storage, so each key names the study and the judge.
const PREFIX = `ordering-grade:${STUDY.id}:`;

// 32-bit FNV-1a, as in page.py.
function hash(text) {
  let value = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) value = Math.imul(value ^ byte, 0x01000193);
  return value >>> 0;
}

function keyOf(judge) {
  return PREFIX + judge.normalize("NFKC").toLowerCase();
}

// Each judge gets a sequence of their own, so that tiredness and practice favour no text or method.
function shuffledFor(judge, part, items) {
  let state = hash(`${keyOf(judge)}:${part}`) || 1;
  const left = [...items];
  return items.map(() => {
    state ^= state << 13; // xorshift
    state ^= state >>> 17;
    state ^= state << 5;
    return left.splice(Math.floor(((state >>> 0) / 2 ** 32) * left.length), 1)[0];
  });
}

function newAnswers(judge) {
  const orders = STUDY.texts.map(({ sentences }, text) => ({ text, order: [...sentences.keys()] }));
  return {
    kind: STUDY.kind,
    format: STUDY.format,
    study: STUDY.id,
    judge,
    step: 0,
    orders: shuffledFor(judge, "orders", orders),
    grades: null, // until the first part is closed
  };
}

function isRestored({ text, order }) {
  const { sentences, salt, check } = STUDY.texts[text];
  // Copies of one sentence may change places.
  return hash(`${salt}:${order.map((index) => sentences.indexOf(sentences[index]))}`) === check;
}

function blankGrades({ judge, orders }) {
  const due = orders
    .filter(isRestored)
    .flatMap(({ text }) => STUDY.texts[text].orders.map((positions) => ({ text, positions, grade: null })));
  return shuffledFor(judge, "grades", due);
}

function isFinished({ grades }) {
  return grades !== null && grades.every(({ grade }) => grade !== null);
}

function isAsShown(order) {
  return order.every((index, place) => index === place);
}

// The work in `kept` that `found` lacks or has otherwise. A file does not say when its answers were given.
function lostWork(kept, found) {
  const theirOrders = new Map(found.orders.map(({ text, order }) => [text, String(order)]));
  const orders = kept.orders.filter(({ text, order, moved }, place) => {
    const worked = kept.grades || place < kept.step || moved || !isAsShown(order);
    return worked && theirOrders.get(text) !== String(order);
  });
  const theirGrades = new Set(found.grades?.map(({ text, positions, grade }) => `${text} ${positions} ${grade}`));
  const grades = (kept.grades ?? []).filter(
    ({ text, positions, grade }) => grade && !theirGrades.has(`${text} ${positions} ${grade}`),
  );
  return { orders: orders.length, grades: grades.length, reopens: Boolean(kept.grades && !found.grades) };
}

// Null unless the text holds sound answers to this study.
function parsed(text) {
  const same = (some, others) => some.map(String).sort().join(";") === others.map(String).sort().join(";");
  const permutes = (indices, list) => indices.every(Number.isInteger) && same(indices, [...list.keys()]);
  const items = (grades) => grades.map(({ text, positions }) => JSON.stringify([text, positions]));
  try {
    const found = JSON.parse(text);
    const { kind, format, study, judge, step, orders, grades } = found;
    const sound =
      kind === STUDY.kind &&
      format === STUDY.format &&
      study === STUDY.id &&
      judge.trim() !== "" &&
      Number.isInteger(step) &&
      step >= 0 &&
      step <= (grades ?? orders).length &&
      permutes(orders.map(({ text }) => text), STUDY.texts) &&
      orders.every(({ text, order }) => permutes(order, STUDY.texts[text].sentences)) &&
      (grades === null ||
        (same(items(grades), items(blankGrades(found))) &&
          grades.every(({ grade }, place) => GRADES.includes(grade) || (grade === null && place >= step))));
    return sound ? found : null;
  } catch {
    return null;
  }
}

// Storage may be forbidden or full. The study then goes on, under a warning.
function withStorage(action) {
  try {
    return action();
  } catch {
    document.getElementById("no-storage").hidden = false;
    return null;
  }
}

// Answers that storage refused still outlive a change of judge.
const unstored = new Map();

function keep(answers) {
  const [key, text] = [keyOf(answers.judge), JSON.stringify(answers)];
  unstored.set(key, text);
  withStorage(() => {
    localStorage.setItem(key, text);
    unstored.delete(key);
    sessionStorage.setItem(PREFIX, key); // a reload keeps its judge, and a new tab asks
  });
}

function keptText(key) {
  return unstored.get(key) ?? withStorage(() => localStorage.getItem(key));
}

function keptAnswers() {
  const keys = new Set([...unstored.keys(), ...(withStorage(() => Object.keys(localStorage)) ?? [])]);
  const ours = [...keys].filter((key) => key.startsWith(PREFIX)).sort();
  return ours.map((key) => parsed(keptText(key))).filter(Boolean);
}

function asText(answers) {
  const orders = answers.orders.map(({ text, order }) => ({ text, order })); // "moved" is for this browser only
  return JSON.stringify({ ...answers, orders }).replace(/\{"text"|"grades":/g, "\n$&") + "\n";
}

// Returns the file's name. Its time and checksum keep one file from being copied over another.
function download(answers) {
  const judge = answers.judge.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  const link = document.createElement("a");
  const state = isFinished(answers) ? "answers" : "unfinished";
  const text = asText(answers);
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, "");
  const parts = [state, [...judge].slice(0, 40).join("") || "judge", STUDY.id, time, hash(text).toString(36)];
  link.download = `${parts.join("-")}.json`;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.click();
  return link.download;
}
