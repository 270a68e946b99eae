module app {
    requires filtersmith.filters;
    requires filtersmith.io;
    requires filtersmith.runtime;
    requires tones;
}
