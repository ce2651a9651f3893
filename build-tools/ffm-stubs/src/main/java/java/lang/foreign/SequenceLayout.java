package java.lang.foreign;

public interface SequenceLayout extends MemoryLayout {}
