export function ShareDialog() {
  return null;
}

export function ShownSettings() {
  return null;
}
