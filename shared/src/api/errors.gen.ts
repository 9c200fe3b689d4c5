export const errorIds = { invalidLogin: 1002 } as const;
export const errorMessages: Record<number, string> = { 1002: "You have entered invalid username or password." };
