// Keeps small values in the browser.
//
// With cookies blocked, even naming `localStorage` throws. The window's name then stands in for it,
// which lasts for as long as the tab.

function inWindowName() {
  try {
    return { ...JSON.parse(window.name) };
  } catch {
    return {};
  }
}

// `where` is "localStorage", or "sessionStorage" for what belongs to this tab alone.
export function stored(name, where = "localStorage") {
  try {
    return JSON.parse(window[where].getItem(name)) ?? inWindowName()[name] ?? null;
  } catch {
    return inWindowName()[name] ?? null;
  }
}

export function store(name, value, where = "localStorage") {
  try {
    window[where].setItem(name, JSON.stringify(value));
  } catch {
    window.name = JSON.stringify({ ...inWindowName(), [name]: value });
  }
}
