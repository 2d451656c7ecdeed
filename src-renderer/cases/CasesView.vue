<template>
  <h1>Cases</h1>
</template>
