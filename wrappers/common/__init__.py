"""What every wrapper needs: the process runner, downloads, atomic files, progress and errors."""
