package wire

// ListKind names a compiled block list.
type ListKind string

// The block lists.
const (
	ListAds     ListKind = "ads"
	ListMalware ListKind = "malware"
	ListAdult   ListKind = "adult"
	// ListBypass holds the encrypted-DNS services that would carry a device past its content filter.
	ListBypass ListKind = "bypass"
)

// ListKinds lists every kind.
var ListKinds = []ListKind{ListAds, ListMalware, ListAdult, ListBypass}

// ListsPath followed by a ListKind serves that list in the format of package blocklist. Its ETag
// is the list's checksum in quotes. 204 means that the server is set to have no such list, and 503
// that it has not managed to download it yet.
const ListsPath = "/agent/lists/"
