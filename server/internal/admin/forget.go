package admin

import "porchlight/server/internal/store"

// Forget takes an account that is being deleted out of the audit log and the mailings. What each admin
// did, and when, remains. So does a request for no more mail, which must still be honoured.
func Forget(tx *store.Tx, deleted *store.Account) error {
	err := tx.Exec("UPDATE audit_entries SET account_email = '', detail = '', reason = '' WHERE account_id = ?", deleted.ID).Error
	if err != nil {
		return err
	}
	err = tx.Exec(`UPDATE mailings SET skipped = skipped + 1
		WHERE id IN (SELECT mailing_id FROM mailing_recipients WHERE email = ?)`, deleted.Email).Error
	if err != nil {
		return err
	}
	return tx.Where("email = ?", deleted.Email).Delete(&store.MailingRecipient{}).Error
}
