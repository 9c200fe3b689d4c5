import EyeOff from "lucide-react-native/icons/eye-off";
import SearchCheck from "lucide-react-native/icons/search-check";
import SquarePlay from "lucide-react-native/icons/square-play";

export const filters = [
  { setting: "safesearch", icon: SearchCheck },
  { setting: "youtube-restricted", icon: SquarePlay },
  { setting: "adult-block", icon: EyeOff },
] as const;
