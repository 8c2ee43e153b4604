"""A billing API on this machine: `python api.py [PORT]`. Its key is `sample-key`."""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

CLASSES = {"cus_northwind": "premium", "cus_contoso": "standard"}


class Billing(BaseHTTPRequestHandler):
    def answer(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        customer, _, resource = self.path.removeprefix("/v1/customers/").partition("/")
        if self.headers.get("Authorization") != "Bearer sample-key":
            self.reply(401, {"error": "wrong key"})
        elif customer not in CLASSES:
            self.reply(404, {"error": "no such customer"})
        elif (self.command, resource) == ("POST", "credits"):
            self.reply(201, {"customerId": customer, "amount": json.loads(body)["amount"]})
        else:
            self.reply(200, {"class": CLASSES[customer]})

    do_GET = do_POST = answer

    def reply(self, status: int, data: object) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(data).encode())


if __name__ == "__main__":
    server = HTTPServer(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8765), Billing)
    print(f"http://127.0.0.1:{server.server_port}/v1", flush=True)
    server.serve_forever()
