# shellcheck shell=sh
# Starts the wallpaper for a desktop's shell, whose monitors are $1. `goolamp install wallpaper` writes the user's own command.
own=${XDG_DATA_HOME:-$HOME/.local/share}/goolamp/wallpaper.sh
if [ -e "$own" ]; then
    exec sh "$own" "$1"
fi
exec goolamp --wallpaper --continue --hosted "$1"
