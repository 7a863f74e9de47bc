"""What readers see: public pages, embeds, downloads and the read API. All of it comes from publications."""
