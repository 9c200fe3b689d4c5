package store

// VPNPeer is a router's place on the gateways of Porchlight VPN.
type VPNPeer struct {
	RouterID  string
	PublicKey string
	// Number gives its address in every gateway's networks.
	Number int64
}
