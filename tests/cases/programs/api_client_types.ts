interface Routes {
  "GET /users": { query: { limit?: number }; reply: { id: number; name: string }[] };
  "GET /users/:id": { params: { id: number }; reply: { id: number; name: string } | null };
  "POST /users": { body: { name: string }; reply: { id: number } };
}
type Input<R extends keyof Routes> = Omit<Routes[R], "reply">;
type PathsFor<M extends string> = keyof Routes extends infer K ? (K extends `${M} ${infer P}` ? P : never) : never;
const db = [{ id: 1, name: "a" }];
const server: { [R in keyof Routes]: (input: Input<R>) => Routes[R]["reply"] } = {
  "GET /users": ({ query }) => db.slice(0, query.limit),
  "GET /users/:id": ({ params: { id } }) => db.find((u) => u.id === id) ?? null,
  "POST /users": ({ body }) => ({ id: db.push({ id: db.length + 1, ...body }) }),
};
function call<R extends keyof Routes>(route: R, input: Input<R>): Routes[R]["reply"] { return server[route](input); }
const get = <P extends PathsFor<"GET">>(path: P, input: Input<`GET ${P}`>) => call(`GET ${path}`, input);
function main() {
  const { id } = call("POST /users", { body: { name: "b" } });
  return [get("/users/:id", { params: { id } })?.name, get("/users", { query: {} }).map((u) => u.id)];
}
