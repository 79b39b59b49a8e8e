// One press acts once. The rest of a double tap, a double click or a held key would land on the next screen.
// Returns a function to call when a press has had its effect.
function guardPresses() {
  const PAUSE = 500; // milliseconds; the usual limit of a double click
  const REACH = 48; // pixels; a finger does not land twice on one spot
  let click = null; // the latest one by a finger or a mouse
  let spent = null; // the same, once it has had its effect
  let ignoring = false;

  // The events' own times are compared, as a slow phone handles them late.
  function repeats(event) {
    if (!spent) return false;
    // Scrolling a zoomed page shifts one of these measures, and which one may depend on the browser.
    const within = (x, y) => Math.hypot(event[x] - spent[x], event[y] - spent[y]) < REACH;
    const near = within("clientX", "clientY") || within("screenX", "screenY");
    return near && (event.timeStamp - spent.timeStamp < PAUSE || event.detail === 2); // the system may allow longer
  }

  function ignore(event) {
    event.preventDefault();
    event.stopPropagation();
  }

  const on = (type, action) => addEventListener(type, action, { capture: true });

  on("pointerdown", (event) => {
    ignoring = repeats(event);
    if (ignoring) event.stopPropagation();
  });

  on("mousedown", (event) => {
    if (ignoring || repeats(event)) ignore(event);
  });

  on("click", (event) => {
    if (event.detail === 0) return; // made by a key or a script
    if (ignoring || repeats(event)) ignore(event);
    else [click, spent] = [event, null];
    ignoring = false;
  });

  on("keydown", (event) => {
    // A held arrow may go on moving a sentence, and a name may have any digits.
    const once = event.key === "Enter" || (/^\d$/.test(event.key) && event.target.type !== "text");
    if (!event.repeat) click = spent = null;
    else if (once) ignore(event);
  });

  return () => {
    spent = click;
  };
}
