<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.jcudacompat</groupId>
    <artifactId>jcuda-compat-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>

  <artifactId>jcuda-compat-cpu-siblings</artifactId>
  <name>JCuda Compat: CPU back end of the siblings</name>
  <description>Runs cuRAND, cuFFT, cuSPARSE and dense cuSOLVER without a GPU.</description>

  <properties>
    <!-- All of it is internal, and a Javadoc jar must have some class. -->
    <javadoc.excluded>jcuda.compat.internal.*</javadoc.excluded>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.jcudacompat</groupId>
      <artifactId>jcuda-compat-cpu</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.jcudacompat</groupId>
      <artifactId>jcuda-compat-curand</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.jcudacompat</groupId>
      <artifactId>jcuda-compat-cufft</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.jcudacompat</groupId>
      <artifactId>jcuda-compat-cusolver</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.github.wendykierp</groupId>
      <artifactId>JTransforms</artifactId>
      <version>3.2</version>
      <exclusions>
        <!-- It names its test library as a plain dependency. -->
        <exclusion>
          <groupId>junit</groupId>
          <artifactId>junit</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
      <version>3.6.1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>jcuda.compat.cpu.siblings</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
