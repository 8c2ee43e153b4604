function main() {
  const url = new URL("https://a.test/?q=a%20b#top");
  const params = url.searchParams;
  console.log(url.href, params === url.searchParams);
  params.append("page", "2");
  console.log(url.href);
  params.append("lost", "1");
  url.search = "z=1";
  console.log(params.get("z"), params.has("page"), url.href);
  params.set("z", "2");
  url.href = "https://b.test/?k=v";
  console.log(`${params}`);
  params.delete("k");
  console.log(url.href, url.search);
}
