enum Access { Read = 1, Write = 2, Both = Access.Read | Access.Write }

function main(): unknown[] {
  enum Local { A = "a", B = Local.A }
  return [Access, Local];
}
