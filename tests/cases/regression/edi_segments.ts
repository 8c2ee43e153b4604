const EDI = "ST*850*0001~BEG*00*SA*PO77**20240105~N1*ST*Main Depot~PO1*1*10*EA*2.5**VP*AB-1~PID*F****Blue pen~PO1*2*4*CS*18**VP*CD-2~CTT*2~";
interface Item { sku: string; qty: number; price: number; description?: string }
interface PurchaseOrder { number: string; date: string; shipTo?: string; items: Item[] }
class Builder {
  po: Partial<PurchaseOrder> & Pick<PurchaseOrder, "items"> = { items: [] };
  skipped: string[] = [];
  handlers: Record<string, ((this: Builder, ...f: string[]) => void) | undefined> = {
    BEG(_p, _t, number, _r, date) { Object.assign(this.po, { number, date: Temporal.PlainDate.from(date).toString() }); },
    N1(role, name) { if (role === "ST") this.po.shipTo = name; },
    PO1(...f) { this.po.items.push({ sku: f[6], qty: +f[1], price: +f[3] }); },
    PID(...f) { this.po.items[this.po.items.length - 1].description = f.pop(); },
    CTT(n) { if (+n !== this.po.items.length) throw new Error("count mismatch"); },
  };
  feed(segment: string) {
    const [tag, ...fields] = segment.split("*");
    const handler = this.handlers[tag];
    if (handler) handler.apply(this, fields);
    else this.skipped.push(tag);
  }
  build(): PurchaseOrder {
    const { number, date } = this.po;
    if (!number || !date) throw new Error("no header");
    return { ...this.po, number, date };
  }
}
function main() {
  const b = new Builder();
  EDI.split("~").filter(s => s.length).forEach(s => b.feed(s));
  return { po: b.build(), skipped: b.skipped };
}
