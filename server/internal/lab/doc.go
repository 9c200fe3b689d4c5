// Package lab tests Porchlight on real packets. Each test builds a home of its own out of network
// namespaces, runs the built server and agent in it, and drives them through the public API:
//
//	kid ────┐
//	        ├─ br-lan ─ router ─ wan ─ internet (server, web site, resolver, VPN providers)
//	parent ─┘
//
// No namespace has a link to the machine's own network. The tests need root and the build tag "lab";
// `make lab` runs them.
package lab
