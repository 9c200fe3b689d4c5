import cases from "../validation-cases.json";
import * as validation from "./validation";

const rules = { ...validation };
const normalizers = { email: validation.normalizeEmail, activationCode: validation.normalizeCode };

// The server's tests read the same cases.
describe.each(Object.entries(cases))("%s", (rule, ruleCases) => {
  const validate = rules[`validate${rule[0].toUpperCase()}${rule.slice(1)}`];
  test.each(ruleCases)("$input", ({ input, value, message }) => {
    expect(validate(input)).toBe(message);
    if (value && normalizers[rule]) expect(normalizers[rule](input)).toBe(value);
  });
});

test("a new password must differ from the old one and match its confirmation", () => {
  expect(validation.validateNewPassword("12345678", "12345678")).toBe(
    "New and old passwords should be different",
  );
  expect(validation.validateNewPassword("123456789", "12345678")).toBeUndefined();
  expect(validation.validatePasswordConfirmation("12345679", "12345678")).toBe("Passwords don't match");
  expect(validation.validatePasswordConfirmation("12345678", "12345678")).toBeUndefined();
});
