package jcuda.compat.ptx.internal.syntax;

import java.util.List;

/** The labels of an indexed branch. An indirect call's prototype or list of functions is one that is never read. */
public record TargetList(String name, List<String> targets) implements Symbol {}
