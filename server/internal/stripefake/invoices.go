package stripefake

import "fmt"

func line(price Object, amount int64, proration bool) Object {
	return Object{
		"amount": amount, "currency": price["currency"], "pricing": Object{"price_details": Object{"price": price.id()}},
		"parent": Object{"subscription_item_details": Object{"proration": proration}},
	}
}

func (a *Account) draft(customerID, reason, promotionID string, at int64, lines ...Object) Object {
	return a.create("invoice", "in", Object{
		"customer": customerID, "status": "draft", "billing_reason": reason, "created": at, "lines": listOf(lines...), "promotion": promotionID,
	})
}

func (a *Account) bill(subscription Object, reason string, at int64, promotionID string, lines ...Object) Object {
	invoice := a.draft(subscription.Text("customer"), reason, promotionID, at, lines...)
	invoice["parent"] = Object{"subscription_details": Object{"subscription": subscription.id()}}
	subscription["latest_invoice"] = invoice.id()
	return a.finalize(invoice)
}

func (a *Account) subscriptionOf(invoice Object) Object {
	return a.objects[invoice.inner("parent").inner("subscription_details").Text("subscription")]
}

// finalize works out what is due, after the discount and the customer's credit.
func (a *Account) finalize(invoice Object) Object {
	var total int64
	for i, line := range invoice.entries("lines") {
		line["id"], invoice["currency"] = fmt.Sprintf("il_%d%s", i, invoice.id()), line["currency"]
		total += line.Number("amount")
	}
	total -= total * a.objects[invoice.Text("promotion")].Number("percent_off") / 100
	customer := a.objects[invoice.Text("customer")]
	due := total + customer.Number("balance")
	customer["balance"], customer["currency"] = min(due, 0), invoice["currency"]
	invoice["status"], invoice["total"], invoice["amount_due"] = "open", total, max(due, 0)
	if due <= 0 {
		a.markPaid(invoice)
	} else {
		invoice["confirmation_secret"] = Object{"client_secret": "pi_" + invoice.id() + "_secret_fake"}
	}
	return invoice
}

func (a *Account) charge(invoice, card Object) (paid bool) {
	switch {
	case invoice.is("paid"):
	case card == nil || card["failing"] == true:
		a.emit("invoice.payment_failed", invoice)
	default:
		a.markPaid(invoice)
	}
	return invoice.is("paid")
}

func (a *Account) markPaid(invoice Object) {
	invoice["status"], invoice["amount_paid"] = "paid", invoice["amount_due"]
	if subscription := a.subscriptionOf(invoice); subscription["latest_invoice"] == invoice.id() && (subscription.is("incomplete") || subscription.is("past_due")) {
		subscription["status"] = "active"
		a.emit("customer.subscription.updated", subscription)
	}
	a.emit("invoice.paid", invoice)
}

func (a *Account) createInvoice(in form) Object {
	invoice := a.draft(a.customer(in).id(), "manual", in.Get("discounts[0][promotion_code]"), a.now())
	invoice["metadata"] = in.hash("metadata")
	return invoice
}

func (a *Account) createInvoiceItem(in form) Object {
	price := a.get("price", in.Get("pricing[price]"))
	a.get("invoice", in.Get("invoice"))["lines"] = listOf(line(price, price.Number("unit_amount"), false))
	return a.create("invoiceitem", "ii", Object{})
}

func (a *Account) invoiceIn(status string, in form) Object {
	invoice := a.get("invoice", in.id)
	require(invoice.is(status), "The invoice is %s, not %s.", invoice["status"], status)
	return invoice
}

func (a *Account) finalizeInvoice(in form) Object { return a.finalize(a.invoiceIn("draft", in)) }

func (a *Account) retrieveInvoice(in form) Object {
	invoice := a.get("invoice", in.id)
	invoice["invoice_pdf"] = in.origin + "/fake/invoices/" + in.id
	return invoice
}

func (a *Account) payInvoice(in form) Object {
	invoice := a.invoiceIn("open", in)
	if !a.charge(invoice, a.get("payment_method", in.Get("payment_method"))) {
		panic(declined)
	}
	return invoice
}

func (a *Account) voidInvoice(in form) Object {
	invoice := a.invoiceIn("open", in)
	invoice["status"] = "void"
	switch subscription := a.subscriptionOf(invoice); {
	case subscription.is("incomplete"):
		subscription["status"] = "incomplete_expired"
	case subscription.is("past_due"):
		subscription["status"] = "active"
	case subscription != nil:
		subscription["pending_update"] = nil
	}
	return a.emit("invoice.voided", invoice)
}
