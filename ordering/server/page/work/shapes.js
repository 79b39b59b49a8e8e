// Tests of a value's shape, for whatever comes from storage or from a saved file.

export const isText = (value) => typeof value === "string";
export const isFlag = (value) => typeof value === "boolean";
export const isNumber = Number.isFinite;
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

export const oneOf =
  (...values) =>
  (value) =>
    values.includes(value);
export const orNull = (test) => (value) => value === null || test(value);
export const optional = (test) => (value) => value == null || test(value);
export const listOf = (test) => (value) => Array.isArray(value) && value.every((each) => test(each));
export const allOf =
  (...tests) =>
  (value) =>
    tests.every((test) => test(value));

export function objectOf(tests) {
  return (value) => isObject(value) && Object.entries(tests).every(([key, test]) => test(value[key]));
}
