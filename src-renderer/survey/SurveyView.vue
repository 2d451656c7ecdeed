<template>
  <h1>Survey</h1>
</template>
