// Stands in for Stripe.js: embedded Checkout as one field, which pays at the fake account.
window.Stripe = (publishableKey) => ({
  async createEmbeddedCheckoutPage({ fetchClientSecret }) {
    if (!publishableKey.startsWith("pk_")) throw new Error("That is not a publishable key.");
    const secret = await fetchClientSecret();
    const form = document.createElement("form");
    form.style.cssText = "display:grid;gap:12px;padding:24px;background:#fff;color:#222;font:16px system-ui";
    form.innerHTML = `
      <p style="margin:0">A stand-in for Stripe's form. 4242 4242 4242 4242 pays, and 4000 0000 0000 0002 is declined.</p>
      <label style="display:grid;gap:4px">Card number
        <input name="card" value="4242 4242 4242 4242" style="font:inherit;padding:12px;min-width:0;background:#fff;color:#222">
      </label>
      <button style="font:inherit;padding:12px;border:0;border-radius:6px;background:#0055de;color:#fff">Pay</button>
      <p role="alert" style="margin:0;color:#b00020"></p>`;
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const body = new URLSearchParams({ secret, card: form.card.value });
      const answer = await (await fetch("/fake/pay", { method: "POST", body })).json();
      if (answer.error) form.querySelector("[role=alert]").textContent = answer.error;
      else location.assign(answer.return_url);
    });
    return { mount: (place) => place.append(form), destroy: () => form.remove() };
  },
});
