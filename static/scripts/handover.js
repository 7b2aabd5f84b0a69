// The one place where the input is stored: for a moment, across a language switch or a reload.
const KEY = "urlchips.handover";

export function handOver(state) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(state));
    return true;
  } catch {
    return false;
  }
}

export function takeOver() {
  try {
    const stored = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    return JSON.parse(stored);
  } catch {
    return null;
  }
}
