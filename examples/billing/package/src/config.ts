export const baseUrl = "http://127.0.0.1:8765/v1";
