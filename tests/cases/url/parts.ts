function attempt(work: () => unknown): string {
  try {
    return String(work());
  } catch (error) {
    return (error as Error).name;
  }
}

function main() {
  const url = new URL("https://user:pw@BÜCHER.example:8443/a/../b c?x=1&y=é#top");
  console.log(url.href, url.origin, url.protocol, url.username, url.password);
  console.log(url.host, url.hostname, url.port, url.pathname, url.search, url.hash);
  url.port = "443";
  url.pathname = "/x?y";
  url.hash = "";
  url.username = url.password = "";
  url.host = "not a host";
  console.log(`${url}`, JSON.stringify({ url }));
  console.log(attempt(() => (url.href = "nowhere")), url.href);
  console.log(new URL("../z?q", url).href, new URL("//b.test", "http://a.test/x").href);
  console.log(URL.canParse("/x"), URL.canParse("/x", "https://a.test"), new URL("a:b").origin);
  console.log(attempt(() => new URL("/x")));
}
