/** Bad input, with a message meant for the user. Any other error is a bug. */
export class InputError extends Error {
  override name = "InputError";
}
