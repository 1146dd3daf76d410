/** For conveniences, which the app can do without: where storage is full or blocked, it simply holds nothing. */
export function forgivingStorage(
  name: "localStorage" | "sessionStorage",
): Pick<Storage, "getItem" | "setItem" | "removeItem"> {
  const attempt = <Result>(use: (storage: Storage) => Result): Result | null => {
    try {
      return use(window[name]);
    } catch {
      return null;
    }
  };
  return {
    getItem: (key) => attempt((storage) => storage.getItem(key)),
    setItem: (key, value) => void attempt((storage) => storage.setItem(key, value)),
    removeItem: (key) => void attempt((storage) => storage.removeItem(key)),
  };
}
