package java.lang.foreign;

public interface SegmentAllocator {}
