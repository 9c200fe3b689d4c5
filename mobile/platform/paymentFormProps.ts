export interface PaymentFormProps {
  publishableKey: string;
  clientSecret: string;
  /** Called on phones. In a browser, Stripe loads the return page itself. */
  onPaid(): void;
}
