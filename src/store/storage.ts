export interface ForgivingStorage {
  getItem(key: string): string | null;
  /** This and `removeItem` give whether the browser did it. */
  setItem(key: string, value: string): boolean;
  removeItem(key: string): boolean;
  keys(): string[];
}

/** Where storage is full or blocked, this throws nothing, and simply holds nothing. */
export function forgivingStorage(name: "localStorage" | "sessionStorage"): ForgivingStorage {
  const attempt = <Result>(use: (storage: Storage) => Result): Result | null => {
    try {
      return use(window[name]);
    } catch {
      return null;
    }
  };
  return {
    getItem: (key) => attempt((storage) => storage.getItem(key)),
    setItem: (key, value) => attempt((storage) => storage.setItem(key, value)) !== null,
    removeItem: (key) => attempt((storage) => storage.removeItem(key)) !== null,
    keys: () => attempt(Object.keys) ?? [],
  };
}

/** Records by id, shared by all tabs. Each call rejects where storage is full or blocked. */
export interface Database<Value> {
  get(id: string): Promise<Value | undefined>;
  values(): Promise<Value[]>;
  /** In one transaction, so that no other tab can write between the look and the change. */
  update(id: string, change: (value: Value | undefined) => Value): Promise<void>;
  delete(id: string): Promise<void>;
}
