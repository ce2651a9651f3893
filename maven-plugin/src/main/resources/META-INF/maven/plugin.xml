<?xml version="1.0" encoding="UTF-8"?>
<!-- There are no goals. Without this file, Maven warns whenever it looks for another plugin by its prefix. -->
<plugin>
  <groupId>${project.groupId}</groupId>
  <artifactId>${project.artifactId}</artifactId>
  <version>${project.version}</version>
  <goalPrefix>jcuda-compat</goalPrefix>
  <mojos/>
</plugin>
