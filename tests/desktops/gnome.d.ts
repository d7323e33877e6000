// GNOME Shell's own types are left unchecked: they differ from one version to the next.
declare module "gi://*";
declare module "resource:///*";
declare const global: any;
