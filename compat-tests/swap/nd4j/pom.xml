<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.example</groupId>
    <artifactId>swap</artifactId>
    <version>1</version>
  </parent>

  <!-- JCuda inside another jar, which takes a block of its own. -->
  <artifactId>nd4j</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.nd4j</groupId>
      <artifactId>nd4j-jcublas-common</artifactId>
      <version>0.4-rc3.7</version>
    </dependency>
    <dependency>
      <groupId>org.example</groupId>
      <artifactId>vectors</artifactId>
      <version>1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The block -->
    </plugins>
  </build>
</project>
