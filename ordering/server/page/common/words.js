// Small helpers for the page's own sentences.

export const countOf = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const capitalised = (text) => text.replace(/^./u, (first) => first.toUpperCase());

export function shortened(text, most = 60) {
  const characters = [...text.trim()];
  return characters.length <= most
    ? text.trim()
    : `${characters
        .slice(0, most)
        .join("")
        .replace(/[\s,;:]*\s\S*$/, "")}…`;
}

// The server's messages are also the command's, whose flags mean nothing here.
export function plainly(message) {
  const text = message
    .replace(/, or [^;,]* --encoding/g, "")
    .replace(/; [^;]*(?<!\S)--[a-z][^;]*/g, "")
    .replace(/^pasted\.txt/, "Your text")
    .replace(/^using the extractor patterns/, "The quick way of finding evidence was used");
  const opensWithFile = /^[^:,]*\.\w+[:,]|^\S*[.\d]/.test(text);
  return (opensWithFile ? text : capitalised(text)) + (/[.!?]$/.test(text) ? "" : ".");
}
