const body = `{"data":{"repos":[{"name":"a","stars":12,"langs":{"TS":900,"CSS":100},"owner":{"login":"x"}},{"name":"b","stars":40,"langs":{"Go":5000,"TS":10}}]}}`;
function pluck(obj: any, path: string, fallback?: any) {
  const v = path.split(".").reduce((o, k) => (o == null ? o : o[k]), obj);
  return v === undefined ? fallback : v;
}
function main() {
  const { data: { repos } } = JSON.parse(body);
  const totals: any = {};
  for (const repo of repos) {
    for (const [lang, bytes] of Object.entries<number>(repo.langs)) totals[lang] = (totals[lang] || 0) + bytes;
  }
  const sum = (Object.values(totals) as number[]).reduce((a, b) => a + b, 0);
  const shares = Object.entries(totals)
    .sort(([, a], [, b]) => (b as number) - (a as number))
    .map(([lang, n]) => `${lang} ${((Number(n) / sum) * 100).toFixed(1)}%`);
  const owners = repos.map((r: any) => pluck(r, "owner.login", "nobody"));
  const stars = repos.reduce((s: number, r: { stars: number }) => s + r.stars, 0);
  const names = [...new Set<string>(repos.flatMap((r: any) => Object.keys(r.langs)))].map((s) => s.toLowerCase());
  const first = new Date(repos[0].stars).getTime() + parseInt(repos[1].stars) + "x".replace("x", repos[0].name).length;
  return { shares, owners, stars, names, first };
}
