who = customer("cus_42")
f"{who['name']} is a {who['tier']} customer in {who['region'].upper()}."
